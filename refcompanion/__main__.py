from refcompanion.cli import main

raise SystemExit(main())
