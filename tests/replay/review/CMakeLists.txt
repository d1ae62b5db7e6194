adjutant_test(review adjutant_replay)
