"""From a document to valid candidates with their evidence."""
