// The constraint on every merge key, and the indexes that imports look things up by.
CREATE CONSTRAINT kg_store IF NOT EXISTS FOR (n:KgStore) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT stage_name IF NOT EXISTS FOR (n:Stage) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT file_id IF NOT EXISTS FOR (n:File) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT paper_id IF NOT EXISTS FOR (n:Paper) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT fragment_id IF NOT EXISTS FOR (n:Fragment) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT alias_id IF NOT EXISTS FOR (n:Alias) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT author_id IF NOT EXISTS FOR (n:Author) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT institution_id IF NOT EXISTS FOR (n:Institution) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT venue_id IF NOT EXISTS FOR (n:Venue) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT concept_id IF NOT EXISTS FOR (n:Concept) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT wiki_title IF NOT EXISTS FOR (n:WikiTitle) REQUIRE n.title IS UNIQUE;
CREATE CONSTRAINT page_title IF NOT EXISTS FOR (n:Page) REQUIRE n.title IS UNIQUE;
CREATE CONSTRAINT correction_key IF NOT EXISTS FOR (n:Correction) REQUIRE n.key IS UNIQUE;
CREATE INDEX paper_title_key IF NOT EXISTS FOR (n:Paper) ON n._title_key;
CREATE INDEX paper_page_key IF NOT EXISTS FOR (n:Paper) ON n._page_key;
CREATE INDEX author_orcid IF NOT EXISTS FOR (n:Author) ON n.orcid;
CREATE INDEX venue_key IF NOT EXISTS FOR (n:Venue) ON n._key;
CREATE INDEX concept_merged_into IF NOT EXISTS FOR (n:Concept) ON n.merged_into;
