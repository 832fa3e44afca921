"""hrLDA (Zhu, Klabjan and Bless 2017): a tree of topics, each labelled with a term."""
