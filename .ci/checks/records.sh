# Every published record passes the checker.
"$STACKLOOP" verify reports/records/*.cert.json
