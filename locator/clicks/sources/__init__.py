"""Reading clicks from access logs and analytics exports."""
