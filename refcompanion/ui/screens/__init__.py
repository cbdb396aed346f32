"""The players' own screens: the table display, the private look and the phones."""
