# A slope that rises 4 m, painted at full strength from foot to top.
config gradient.yaml
quad ground -60,-0.4,-60 -60,-0.4,20 60,-0.4,20 60,-0.4,-60
quad slope -8,0,-3 -8,0,3 8,4,3 8,4,-3
quad front -8,-0.4,3 8,-0.4,3 8,4,3 -8,0,3
quad back 8,-0.4,-3 -8,-0.4,-3 -8,0,-3 8,4,-3
quad foot -8,-0.4,-3 -8,-0.4,3 -8,0,3 -8,0,-3
quad end 8,-0.4,3 8,-0.4,-3 8,4,-3 8,4,3
fill upland surface=slope
screenshot gradient.jpg from=-2,10,17 at=-0.2,1.6,0 fov=27 size=1040x400
