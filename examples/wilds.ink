# The wilds, with one cabin built and the ghost of another among the birches.
# Takes the manual's picture; `inkfield play examples/wilds.ink` walks on from there.
config builtin:wilds
wilds
build 50,0,84 yaw=20
build 79,0,73 yaw=-40 ghost
screenshot wilds.jpg from=78,26,103 at=64,12,60 size=1280x720
