"""Changes to a page's HTML that its Markdown cannot express."""

from itertools import takewhile

from bs4 import BeautifulSoup


def label_cells(article: BeautifulSoup) -> None:
    """Gives each cell its column's name, which style.css shows where it stacks a row's cells."""
    for table in article.select("table"):
        names = [heading.get_text() for heading in table.select("thead th")]
        for row in table.select("tbody tr"):
            for name, cell in zip(names, row.select("td"), strict=False):
                cell["data-label"] = name


def fold_going_deeper(article: BeautifulSoup) -> None:
    """Folds that section up to the next one, as the notebook does."""
    if heading := article.select_one("h2#going-deeper"):
        section = list(takewhile(lambda element: element.name != "h2", heading.next_siblings))
        fold = heading.wrap(article.new_tag("details", attrs={"class": "deeper"}))
        heading.wrap(article.new_tag("summary"))
        fold.extend(section)
