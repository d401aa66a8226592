import os

# Searches count their work, so with the time limits out of reach no verdict depends on the machine's speed.
os.environ["BOUNDS_PATIENCE"] = "10"
