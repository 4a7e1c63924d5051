play("bell")
