ownership: detached
sourcePath: /home/dev/shop
rootCommit: 2df4438ed000a613874fe68c99275442ab4d0b9f
