"""One module or package per page. Each has a `render_page(session)`."""
