"""The actions of Phase Six. `registry` lists them."""
