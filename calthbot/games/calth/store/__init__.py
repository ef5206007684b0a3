"""What only Calth stores."""
