"""The built-in exercises. `bn-joint` is the module `bn_joint` of one of the topic packages."""
