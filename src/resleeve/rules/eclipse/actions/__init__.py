"""The actions of Eclipse Phase. `registry` lists them."""
