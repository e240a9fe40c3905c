from hooklab.cli import main

raise SystemExit(main())
