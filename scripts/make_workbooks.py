#!/usr/bin/env python3
"""Write the two small workbooks that the tests read. It needs pandas, openpyxl and odfpy."""

import datetime
import importlib

from update_examples import ROOT

SHEETS = {
    "Sales": {"bolt": [True, False, True], "nut": [1, 0, 0], "saw": [None, "x", "x"]},
    "Prices": {"price": [0.1 + 0.2, 2.0], "since": [datetime.date(2020, 2, 29)] * 2},
}


def main() -> None:
    pandas = importlib.import_module("pandas")
    for name in ["shop.xlsx", "shop.ods"]:
        with pandas.ExcelWriter(ROOT / "crates/hornpac/tests/cli/workbooks" / name) as writer:
            for sheet, columns in SHEETS.items():
                frame = pandas.DataFrame(columns)
                frame.to_excel(writer, sheet_name=sheet, index=False, startrow=1, startcol=1)


if __name__ == "__main__":
    main()
