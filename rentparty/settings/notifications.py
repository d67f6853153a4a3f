"""Mail, push and webhooks."""
