# A seeded field, with a pool of frost and a pool of rot on it.
config routing.yaml
quad ground -20,0,-20 -20,0,20 20,0,20 20,0,-20
stroke seed -4.2,0,0 4.2,0,0 0,1,0 2.7 hardness=0.85 intensity=0.8
paint frost -3.2,0,0.3 0,1,0 1.9 roughness=0.4
paint rot 3.2,0,0.3 0,1,0 1.9 roughness=0.4
screenshot routing.jpg from=0,8.5,12 at=0,-0.1,0.2 fov=24 size=1040x400
