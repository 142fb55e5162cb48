"""The outside world of the compose tests: a spreadsheet, a long table, a greeting and a page with a script."""
import os
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from openpyxl import Workbook

os.chdir("/tmp")
book = Workbook()
for row in [("month", "mm"), ("Jan", 195), ("Feb", 142), ("Mar", 155), ("Apr", 84)]:
    book.active.append(row)
book.save("rain.xlsx")
Path("rain.csv").write_text("".join(f"{day},{day % 10}\n" for day in range(20000)))
Path("hello.txt").write_text("hello from outside\n")
Path("app.html").write_text('<div id="root"></div><script src="app.js"></script>')
Path("app.js").write_text("root.innerHTML = '<p>This page was drawn by a script.</p>'")
ThreadingHTTPServer(("", 8000), SimpleHTTPRequestHandler).serve_forever()
