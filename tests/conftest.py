import gc
import os

from bounds.workers import ENVIRONMENT

# Searches count their work, so with the time limits out of reach no verdict depends on the machine's speed.
os.environ["BOUNDS_PATIENCE"] = "10"
# Many tests judge in their own process, which then needs a worker's settings.
os.environ.update({name: value for name, value in ENVIRONMENT.items() if not name.startswith("PYTHON")})
gc.set_threshold(100_000, 50, 100)
