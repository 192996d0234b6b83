"""Rules, schemas, report templates and notebooks."""
