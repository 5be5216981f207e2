// How many Wikipedia pages there are.
RETURN COUNT { (:Page) } AS pages
