"""The club's words and screens. `routes` lists where their controls lead."""
