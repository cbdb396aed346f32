"""The library's window: its shelves, its editors and the preview of an import."""
