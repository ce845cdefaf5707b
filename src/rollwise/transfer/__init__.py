"""Games on their way in and out: backups, imports and score sheets."""
