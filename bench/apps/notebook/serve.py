import os
import sys
from importlib.metadata import entry_points

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

os.makedirs("work/reports")
for name in ["barley.txt", "cocoa.csv", "flax.md"]:
    with open(f"work/{name}", "w") as file:
        file.write("Riga,4\nQuito,7\n")
cells = [new_markdown_cell("# Harvest"), new_code_cell("sacks = 4"), new_code_cell("print(sacks)")]
kernel = {"name": "python3", "display_name": "Python 3"}
nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), "work/harvest.ipynb")
sys.argv[1:] = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={sys.argv[1]}", "--notebook-dir=work"]
os.environ["JUPYTER_TOKEN"] = "benchmark"
entry_points(group="console_scripts")["jupyter-notebook"].load()()
