# Every published record passes the checker.
"$STACKLOOP" verify reports/records/certificates.json
