"""The club on Discord: its controls, and the jobs that keep it going unattended."""
