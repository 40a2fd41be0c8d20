"""How far annotators and their labels can be trusted. No SQL and no HTTP."""
