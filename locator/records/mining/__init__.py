"""Finding a page's lists of records with no example, after MDR (Liu, Grossman and Zhai, KDD 2003).

1. `cuts` cuts each element's children into records. `landmarks` and `spans` list the ways to do so, `typical` compares
   the records of one way, and `penalties` says what speaks against it. `bare_first` may add a record before them.
2. `grids` joins the lists that continue each other, and `bands` finds those that are read down the columns.
3. `edges` drops headers, totals and adverts.
4. `scores` ranks the lists by their `measures`, and `overlaps` chooses among those that lie inside each other.
5. `regions` gives the results.
"""
