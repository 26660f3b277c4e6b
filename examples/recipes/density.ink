# Three patches of one size, at 40%, 70% and full strength.
config density.yaml
quad ground -20,0,-20 -20,0,20 20,0,20 20,0,-20
paint meadow -4.5,0,0 0,1,0 2.1 hardness=0.85 intensity=0.4
paint meadow 0,0,0 0,1,0 2.1 hardness=0.85 intensity=0.7
paint meadow 4.5,0,0 0,1,0 2.1 hardness=0.85
screenshot density.jpg from=0,8.5,12 at=0,-0.1,0.2 fov=21.5 size=1040x400
