#include "store/database.hpp"

#include <soci/soci-config.h>
// Debian's SOCI is configured for Boost's tuples, which nothing here uses, and does not depend on Boost's headers.
#undef SOCI_HAVE_BOOST
#include <soci/soci.h>

#include <chrono>
#include <deque>
#include <map>
#include <set>

#include "text.hpp"

// The back ends' own headers would need the development files of both databases.
extern "C" const soci::backend_factory* factory_sqlite3();
extern "C" const soci::backend_factory* factory_mysql();

namespace pagecl::site {
namespace {

std::string withoutComments(std::string_view sql) {
  std::string result;
  for (const auto& line : split(sql, "\n")) result.append(line.substr(0, line.find("--"))).push_back('\n');
  return result;
}

/// The blocks of queries/*.sql. `{name}` in one stands for the block of that name, which must come before it.
std::map<std::string, std::string> loadQueries() {
  std::map<std::string, std::string> queries;
  for (const std::string_view file : {
#include "embedded/queries.inc"
       }) {
    for (const auto& block : split(file, "-- name: ")) {
      const auto end = block.find('\n');
      if (end == std::string::npos) continue;
      auto sql = block.substr(end);
      for (const auto& [name, part] : queries) boost::replace_all(sql, "{" + name + "}", part);
      queries.emplace(block.substr(0, end), sql);
    }
  }
  return queries;
}

const std::string& namedQuery(std::string_view name) {
  static const auto queries = loadQueries();
  return queries.at(std::string(name));
}

std::set<std::string> parameterNames(std::string_view sql) {
  std::set<std::string> names;
  for (auto at = sql.find(':'); at != std::string_view::npos; at = sql.find(':', at + 1)) {
    auto end = at + 1;
    while (end < sql.size() && std::isalnum(static_cast<unsigned char>(sql[end])) != 0) ++end;
    names.emplace(sql.substr(at + 1, end - at - 1));
  }
  return names;
}

/// Keeps values at fixed addresses while SOCI refers to them.
class Bindings {
 public:
  void bind(soci::statement& statement, const std::string& name, const Json& value) {
    if (value.is_string()) {
      statement.exchange(soci::use(texts_.emplace_back(value.get<std::string>()), name));
    } else if (value.is_number_float()) {
      statement.exchange(soci::use(reals_.emplace_back(value.get<double>()), name));
    } else {
      statement.exchange(soci::use(integers_.emplace_back(value.get<long long>()), name));
    }
  }

 private:
  std::deque<std::string> texts_;
  std::deque<double> reals_;
  std::deque<long long> integers_;
};

Json columnValue(const soci::row& row, std::size_t column) {
  if (row.get_indicator(column) == soci::i_null) return nullptr;
  const auto& properties = row.get_properties(column);
  switch (properties.get_data_type()) {
    case soci::dt_integer:
      return row.get<int>(column);
    case soci::dt_long_long:
      return row.get<long long>(column);
    case soci::dt_unsigned_long_long:
      return row.get<unsigned long long>(column);
    case soci::dt_double:
      return row.get<double>(column);
    default:
      // SQLite declares no type for a computed column, so a count or a rank says by its name that it is a number.
      if (properties.get_name().ends_with("Count") || properties.get_name().ends_with("Rank")) {
        return std::stoll(row.get<std::string>(column));
      }
      return row.get<std::string>(column);
  }
}

Json runStatement(soci::session& session, std::string_view sql, const Json& parameters) {
  Bindings bindings;
  soci::row row;
  soci::statement statement(session);
  for (const auto& name : parameterNames(sql)) {
    bindings.bind(statement, name, name == "now" ? Json(currentTime()) : parameters.at(name));
  }
  if (sql.starts_with("SELECT")) statement.exchange(soci::into(row));
  statement.alloc();
  statement.prepare(std::string(sql));
  statement.define_and_bind();

  auto rows = Json::array();
  for (bool more = statement.execute(true) && row.size() > 0; more; more = statement.fetch()) {
    auto& object = rows.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) object[row.get_properties(i).get_name()] = columnValue(row, i);
  }
  return rows;
}

}  // namespace

std::int64_t currentTime() { return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()); }

Database::Database(DatabaseLocation location) : location_(std::move(location)) {}
Database::~Database() = default;

Connection::Connection(Database& database) : database_(database) {
  {
    const std::lock_guard guard(database.idleMutex_);
    if (!database.idle_.empty()) {
      session_ = std::move(database.idle_.back());
      database.idle_.pop_back();
    }
  }
  if (session_ && session_->is_connected()) return;

  const bool sqlite = dialect() == Dialect::sqlite;
  try {
    session_ =
        std::make_unique<soci::session>(sqlite ? *factory_sqlite3() : *factory_mysql(), database.location_.connection);
  } catch (const soci::soci_error& error) {
    throw DatabaseError("The database cannot be opened: " + error.get_error_message());
  }
  execute(sqlite ? "sqlite.connect" : "mysql.connect");
}

Connection::~Connection() {
  // Closing a connection that failed also ends whatever transaction it was in.
  if (failed_) return;
  const std::lock_guard guard(database_.idleMutex_);
  database_.idle_.push_back(std::move(session_));
}

Json Connection::script(std::string_view sql, const Json& parameters) {
  const auto statements = withoutComments(sql);
  Json result;
  try {
    for (const auto& statement : split(statements, ";")) {
      if (!boost::trim_copy(statement).empty())
        result = runStatement(*session_, boost::trim_copy(statement), parameters);
    }
  } catch (const soci::soci_error& error) {
    failed_ = true;
    throw DatabaseError("The database refused a statement: " + error.get_error_message());
  }
  return result;
}

Json Connection::rows(std::string_view query, const Json& parameters) { return script(namedQuery(query), parameters); }

std::optional<Json> Connection::row(std::string_view query, const Json& parameters) {
  auto found = rows(query, parameters);
  if (found.empty()) return std::nullopt;
  return std::optional<Json>(std::in_place, std::move(found[0]));
}

void Connection::execute(std::string_view query, const Json& parameters) { rows(query, parameters); }

Id Connection::insert(std::string_view query, const Json& parameters) {
  execute(query, parameters);
  long long id = 0;
  session_->get_last_insert_id("", id);
  return id;
}

Transaction::Transaction(Connection& connection) : connection_(connection), turn_(connection.database_.writing_) {
  connection.execute(connection.dialect() == Dialect::sqlite ? "sqlite.begin" : "mysql.begin");
}

Transaction::~Transaction() {
  try {
    if (open_) connection_.execute("rollback");
  } catch (...) {
    connection_.failed_ = true;
  }
}

void Transaction::commit() {
  connection_.execute("commit");
  open_ = false;
}

}  // namespace pagecl::site
