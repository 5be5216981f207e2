"""What every layer may use: progress, parallel work, algebra, caches and charts."""
