"""/play, the home screen. Each of these routes follows the word `home`, and keeps its meaning.

    (nothing) · rules · referees · game GAME ...
    new [GAME OFFER [OPPONENT [TEAM [in CHANNEL | thread CHANNEL | instead NUMBER]]]]
    dice [roll DICE] · settings · reminders [nudge HOURS] · server [CHANGE ...]
    club ..., which `club.screens.routes` lists

The forms are `form home dice` and `form home reminders`.
"""
