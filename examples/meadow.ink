# The meadow after seven seconds, with the wave of grass on its way down the valley.
# `inkfield play examples/meadow.ink` lets it go on from there.
config builtin:meadow
meadow sow=7
stats
screenshot meadow.jpg from=22,16,118 at=2,0,40 size=1280x720 frames=3
