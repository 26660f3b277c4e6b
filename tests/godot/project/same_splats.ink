config demo.yaml
box floor -10,-1,-10 10,0,10
box wall 2,0,-2 3,2,2
paint magenta 0,0,0 0,1,0 1.5
paint azure 1.5,0,0.25 0,1,0 1.25
paint gold 2,1,0.5 -1,0,0 1.5
paint meadow -3,0,1 0,1,0 2
paint meadow -3.5,0,1.5 0,1,0 1
paint crystal 2.5,2,0 0,1,0 1
paint magenta -2,0,1 0,1,0 0.75
hash
