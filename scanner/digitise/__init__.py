"""From a pile of pictures and documents to puzzle files.

`run` reads the pages into `items`, `collating` matches answers and repeats, and `filing` writes the files and the
`review` sheet. The `ledger` remembers it all between runs.
"""
