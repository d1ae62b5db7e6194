adjutant_test(api_audit api_support)
