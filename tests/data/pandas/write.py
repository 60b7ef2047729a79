"""Writes the files beside it with pandas, which the tests do not need themselves."""
import os

import pandas as pd

os.chdir(os.path.dirname(os.path.abspath(__file__)))
reals = pd.DataFrame([[0.5, 1.0, 2.5], [3.5, 4.0, 5.5]])
gaps = pd.DataFrame({"x": [1.5, None, 3], "y": [4, None, 6]})
reals.to_csv("default.csv")
reals.to_csv("default-no-index.csv", index=False)
pd.DataFrame([[7, 8], [9, 10]]).to_csv("integers-no-index.csv", index=False)
pd.Series([7, 8, 9]).to_csv("series-no-index.csv", index=False)
pd.DataFrame({"city": ["Oslo", "Rome"], 2023: [5, 6], 2024: [7, 8]}).to_csv("years.csv", index=False)
pd.DataFrame({"id": ["A1", "A2"], "weight": [None, 410]}).to_csv("first-missing.csv", index=False, na_rep="NA")
pd.DataFrame({"on": [True, False]}).to_csv("booleans.csv", index=False)
pd.DataFrame({"x": [None, 2, None]}).to_csv("one-column-gaps.csv", index=False)
gaps.to_csv("gaps.csv", index=False)
gaps.to_csv("gaps-indexed.csv")
gaps.to_csv("gaps-european.csv", sep=";", decimal=",")
pd.read_csv("gaps-indexed.csv").to_csv("read-back.csv", index=False)
