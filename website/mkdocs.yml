# `make site`. pages.py makes every page, and the menu, from the course's own files.
site_name: hooklab
docs_dir: static
site_dir: ../site
strict: true
validation: {anchors: warn, unrecognized_links: warn}
hooks: [pages.py, errors.py, vendor.py]

theme:
  name: material
  font: false  # or they would come from another host
  icon: {logo: material/hook}
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - media: "(prefers-color-scheme)"
      toggle: {icon: material/brightness-auto, name: Use the light theme}
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/brightness-7, name: Use the dark theme}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/brightness-4, name: Follow the system's theme}

plugins:
  - search:
      separator: '[^A-Za-z0-9_]+'  # an error message is found by its words, whatever stands between them
      fields: {title: {boost: 2}}
  - offline  # site/index.html also works with no server
extra:
  polyfills: [vendor/iframe-worker.js]
extra_css: [style.css]
extra_javascript: [diagrams.js, search.js]

markdown_extensions:
  - md_in_html
  - pymdownx.highlight
  - pymdownx.superfences:
      custom_fences:
        - {name: mermaid, class: diagram, format: !!python/name:pymdownx.superfences.fence_div_format ""}
  - toc:
      permalink: true
      toc_depth: 2
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}
