from octosnail.cli import main

raise SystemExit(main())
