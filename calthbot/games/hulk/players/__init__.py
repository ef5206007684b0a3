"""Routes, exact odds, standing orders, orders of several actions, and the computer."""
