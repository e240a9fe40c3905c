from hooklab_audit.cli import main

raise SystemExit(main())
