"""From a pile of pictures and documents to puzzle files.

`listing` finds the pages, `workers` read them into `items`, `collating` matches answers and repeats, and `publishing`
writes the files and the `review` sheet. The `ledger` remembers it all between runs, and `batch` runs the stages.
"""
