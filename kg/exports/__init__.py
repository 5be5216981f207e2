"""Writers of the file formats that are not plain tables."""
