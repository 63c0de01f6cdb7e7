"""The Celery worker, and what it keeps in Redis. Redis can be emptied at any moment without loss."""
