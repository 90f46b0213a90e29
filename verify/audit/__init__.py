"""`audit`: what is wrong with the rules as written?"""
