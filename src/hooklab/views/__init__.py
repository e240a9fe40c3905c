"""Shows plain data as HTML and as plain text.

The HTML has no scripts and no style sheets, and takes its text colour from the page. It therefore
survives an untrusted notebook and suits both themes.
"""
