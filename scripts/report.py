"""`recs report`, for a copy of the project that is not installed."""

import sys

from recs.report import main

sys.exit(main())
