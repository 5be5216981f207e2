// Drops the indexes of the papers' vectors and words.
DROP INDEX paper_vector IF EXISTS;
DROP INDEX paper_text IF EXISTS
