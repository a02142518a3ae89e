import sys

from recs.command import main

sys.exit(main())
