# /// script
# requires-python = "==3.13.*"
# dependencies = ["gensim>=4.4"]
# ///
"""Skip-gram vectors for seeded_lda.py. gensim has no build for later Pythons, so uv runs this file apart.

Reads documents as JSON lists of word numbers, and prints a JSON list with the vector of each number.
"""

import json
import sys

from gensim.models import Word2Vec

if __name__ == "__main__":
    documents = [list(map(str, words)) for words in json.load(sys.stdin)]
    # The paper's settings, except that no term is dropped. Its 5 epochs learn nothing on so little.
    model = Word2Vec(documents, sg=1, vector_size=300, window=10, sample=1e-5, min_count=1, epochs=100, workers=1)
    json.dump([model.wv[str(number)].tolist() for number in range(len(model.wv))], sys.stdout)
