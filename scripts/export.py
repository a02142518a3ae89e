"""`recs export`, for a copy of the project that is not installed."""

import sys

from recs.export import main

sys.exit(main())
