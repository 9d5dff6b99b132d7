import os

# Test processes already fill the cores, and their libraries' spinning threads would starve one another.
os.environ.setdefault("OMP_NUM_THREADS", "1")
