ownership: detached
sourcePath: /home/dev/shop
rootCommit: 86bec63f7a2cc482402e7828bbaf5eaa01fb992d
